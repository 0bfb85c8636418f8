resource aws_sqs_queue tabs {
	lifecycle {
		ignore_changes=[ "name" ,"tags.Größe", ]
	}
}